export function Label() {
  return null;
}
