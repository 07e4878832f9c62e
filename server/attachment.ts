/** Headers for a download. The name is a user's text, so it goes in percent-encoded. */
export function attachment(name: string, type: string): Record<string, string> {
  const encoded = [...Buffer.from(name)].map((byte) =>
    /[\w.-]/.test(String.fromCharCode(byte)) ? String.fromCharCode(byte) : `%${byte.toString(16).padStart(2, "0")}`,
  );
  return {
    "content-type": type,
    "content-disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "_")}"; filename*=UTF-8''${encoded.join("")}`,
  };
}
