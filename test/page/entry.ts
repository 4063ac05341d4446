import { labelOf } from '../../agent/page/names.ts';
import { controlAt, frameElement } from '../../agent/page/refs.ts';
import { sight } from '../../agent/page/sight.ts';

globalThis.belayPage = { ...sight, controlAt, frameElement, labelOf };
