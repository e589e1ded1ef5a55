// The package ships no types.
declare module "@foundryvtt/foundryvtt-cli" {
  export function compilePack(source: string, destination: string): Promise<void>;

  export function extractPack(
    source: string,
    destination: string,
    options: { transformEntry(entry: object, context: { documentType: string }): false | undefined },
  ): Promise<void>;
}
