export function Glance() {
  return null;
}
