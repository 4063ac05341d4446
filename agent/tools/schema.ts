import { z } from 'zod';

export interface InputSchema {
  type: 'object';
  [keyword: string]: unknown;
}

/**
 * llama.cpp and LM Studio compile schemas into grammars, where these keywords fail or become thousands of rules.
 * Belay checks every input itself, and a refusal names the bound.
 */
const uncompilable = ['pattern', 'format', 'contentEncoding', 'propertyNames'];
/** That a text, list or number may not be empty or zero goes without saying. */
const obvious = { minLength: 1, minItems: 1, exclusiveMinimum: 0 };
const upperBounds = ['maxLength', 'maxItems', 'maximum', 'exclusiveMaximum'];
const lowerBounds = ['minLength', 'minItems', 'minimum', 'exclusiveMinimum'];
const largestBound = 100;

/** Every call and every request needs these, and a declaration never changes. */
const schemas = new WeakMap<z.ZodObject, InputSchema>();

/** The JSON Schema of a tool's input, in the subset that every model server takes. */
export function inputSchemaOf(input: z.ZodObject): InputSchema {
  const schema = schemas.get(input) ?? convert(input);
  schemas.set(input, schema);
  return schema;
}

function convert(input: z.ZodObject): InputSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: 'input',
    override({ jsonSchema }) {
      for (const keyword of uncompilable) delete jsonSchema[keyword];
      for (const [keyword, bound] of Object.entries(obvious))
        if (jsonSchema[keyword] === bound) delete jsonSchema[keyword];
      for (const keyword of [...upperBounds, ...lowerBounds])
        if (Math.abs(Number(jsonSchema[keyword])) > largestBound) delete jsonSchema[keyword];
    },
  });
  return { ...schema, type: 'object' };
}
