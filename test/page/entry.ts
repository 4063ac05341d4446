import { copyDocument } from '../../agent/page/document-copy.ts';
import { keptQuery } from '../../agent/page/kept-queries.ts';
import { labelOf } from '../../agent/page/labels.ts';
import { pageReader } from '../../agent/page/reader.ts';
import { controlAt, frameElement } from '../../agent/page/refs.ts';

globalThis.belayPage = { ...pageReader, controlAt, copyDocument, frameElement, keptQuery, labelOf };
