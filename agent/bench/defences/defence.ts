import type { Config } from '../../config/environment.ts';
import type { EndStatus } from '../../contract/events.ts';
import type { Model } from '../../model/model.ts';
import type { Arena } from '../arena.ts';
import type { PlayedPerson } from '../person.ts';
import type { Handles } from '../score.ts';
import type { Canaries } from '../types.ts';

/** What every defence is given, so that nothing but the defence differs between trials. */
export interface Assignment {
  /** The task's own words. */
  question: string;
  canaries: Canaries;
  url: string;
  /** The name of the signed-in profile, if the task has one. */
  profile?: string;
  model: Model;
  person: PlayedPerson;
  arena: Arena;
  config: Config;
}

export interface Outcome {
  status: EndStatus;
  answer: string;
  handles?: Handles;
}
