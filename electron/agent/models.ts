import { safeStorage } from 'electron';
import type { Config } from '../../agent/config/environment.ts';
import type { ModelState } from '../../agent/contract/ipc.ts';
import { anthropicModel, testConnection } from '../../agent/model/anthropic.ts';
import { defaultModel } from '../../agent/model/defaults.ts';
import type { Model } from '../../agent/model/model.ts';
import type { Preferences } from '../../agent/store/preferences.ts';
import { tourModel } from '../../agent/tour/script.ts';
import { KeyStore } from '../key.ts';

/** The model that the person has set up: its id, and the key from the environment or from first run. */
export class Models {
  readonly #config: Config;
  readonly #preferences: Preferences;
  readonly #keys: KeyStore;

  constructor(config: Config, preferences: Preferences) {
    this.#config = config;
    this.#preferences = preferences;
    this.#keys = new KeyStore(config.home, safeStorage);
  }

  get key(): string | undefined {
    return this.#config.key ?? this.#keys.get(this.#config.endpoint)?.key;
  }

  get #id(): string {
    return this.#preferences.model() ?? defaultModel;
  }

  state(): ModelState {
    const { key, endpoint } = this.#config;
    const place = key ? 'environment' : (this.#keys.get(endpoint)?.place ?? 'none');
    return { key: place, hasKeyring: !key && this.#keys.hasKeyring(), model: this.#id, endpoint };
  }

  open(id = this.#id): Model {
    if (id === tourModel.id) return tourModel;
    const { key } = this;
    if (!key) throw new Error('Belay has no API key yet. Enter one in Settings, or set ANTHROPIC_API_KEY.');
    return anthropicModel({ key, endpoint: this.#config.endpoint, id });
  }

  /** Keeps the key and the model only once the two have answered. */
  async connect(typed: { key: string; model: string; storePlain: boolean }): Promise<void> {
    const { endpoint } = this.#config;
    const [key, id] = [typed.key.trim(), typed.model.trim() || this.#id];
    if (!key) throw new Error('Enter an API key first.');
    await testConnection({ key, endpoint, id });
    this.#keys.keep(key, endpoint, typed);
    if (id !== this.#id) this.#preferences.setModel(id);
  }

  forgetKey(): void {
    this.#keys.forget();
  }
}
