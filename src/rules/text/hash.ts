/** Two 32-bit hashes side by side. A browser's own digests are missing on the plain HTTP that many tables use. */
export function hashOf(value: unknown): string {
  const text = JSON.stringify(value);
  let first = 0x81_1c_9d_c5;
  let second = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    first = Math.imul(first ^ unit, 0x01_00_01_93);
    second = Math.imul(second ^ unit, 0x5b_d1_e9_95);
    second ^= second >>> 15;
  }
  return [first, second].map((half) => (half >>> 0).toString(36).padStart(7, "0")).join("");
}
