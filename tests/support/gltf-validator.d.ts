declare module 'gltf-validator' {
  interface Report {
    issues: { messages: { code: string; message: string; severity: number; pointer?: string }[] };
  }
  export function validateBytes(
    bytes: Uint8Array,
    options?: { maxIssues?: number; externalResourceFunction?: (uri: string) => Promise<Uint8Array> },
  ): Promise<Report>;
}
