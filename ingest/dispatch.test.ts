import { expect, it, vi } from "vitest";
import { decode } from "./decode/decode";
import { dispatch } from "./dispatch";

it("stops asking about records whose keys no format knows", async () => {
  const recognise = vi.fn(() => 0);
  const { blocks } = await decode(Buffer.from('{"speed": 1}\n'.repeat(1000)));
  expect(dispatch(blocks, [{ id: "other", records: { recognise, read: () => [] } }]).unclaimed).toHaveLength(1);
  expect(recognise.mock.calls.length).toBeLessThanOrEqual(100);
});
