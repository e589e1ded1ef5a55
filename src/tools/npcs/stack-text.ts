export function stackText(name: string, quantity: number): string {
  return quantity === 1 ? name : `${name} ×${quantity}`;
}
