export function Save(_: { onClose: () => void }) {
  return null;
}
