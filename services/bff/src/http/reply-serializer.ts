import type { FastifySerializerCompiler } from "fastify";
import { ResponseSerializationError } from "fastify-type-provider-zod";
import * as z from "zod";

/**
 * Checks each reply against its schema, and drops whatever the schema does not name. The type provider's own runs zod
 * backwards, which cannot be compiled. A schema is compiled when it is first used, to keep the start quick.
 */
export const replySerializer: FastifySerializerCompiler<z.ZodType> = ({ schema, method, url }) => {
  let compiled: z.ZodType | undefined;
  return (reply: unknown): string => {
    compiled ??= z.compile(schema);
    const { data, error } = z.safeParse(compiled, reply);
    if (error) throw new ResponseSerializationError(method, url, { cause: error });
    return JSON.stringify(data);
  };
};
