export function TablesFold() {
  return null;
}
