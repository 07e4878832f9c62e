export const LIMITS = {
  /** Per file, both as sent and after unpacking. */
  file_bytes: 64 * 2 ** 20,
  nesting: 64,
  measurements_per_file: 500_000,
  archive_members: 50_000,
  files_per_upload: 50_000,
  upload_bytes: 512 * 2 ** 20,
  /** An export is stored in parts, so only this bounds it, as text. */
  export_bytes: 16 * 2 ** 30,
  /** In each of the server's queues. */
  waiting_requests: 200,
} as const;
