import { safeStorage } from 'electron';
import type { Config } from '../../agent/config/environment.ts';
import type { ModelState } from '../../agent/contract/ipc.ts';
import { connectionTo, modelAt, providerOf, testModel } from '../../agent/model/choose.ts';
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

  /** The configuration, with the kept key filled in for the endpoint that it belongs to. */
  get config(): Config {
    const withKept = ({ key, endpoint }: { key?: string; endpoint: string }) => ({
      key: key ?? this.#keys.get(endpoint)?.key,
      endpoint,
    });
    return { ...this.#config, ...withKept(this.#config), openai: withKept(this.#config.openai) };
  }

  get #id(): string {
    return this.#preferences.model() ?? defaultModel;
  }

  state(): ModelState {
    const { key, endpoint } = providerOf(this.#id, this.#config);
    const place = key ? 'environment' : (this.#keys.get(endpoint)?.place ?? 'none');
    return { key: place, hasKeyring: !key && this.#keys.hasKeyring(), model: this.#id, endpoint };
  }

  open(id = this.#id): Model {
    return id === tourModel.id ? tourModel : modelAt(connectionTo(id, this.config));
  }

  /** Keeps the key and the model only once the two have answered. */
  async connect(typed: { key: string; model: string; storePlain: boolean }): Promise<void> {
    const [key, id] = [typed.key.trim(), typed.model.trim() || this.#id];
    if (!key) throw new Error('Enter an API key first.');
    const { endpoint } = providerOf(id, this.#config);
    await testModel({ key, endpoint, id });
    this.#keys.keep(key, endpoint, typed);
    if (id !== this.#id) this.#preferences.setModel(id);
  }

  forgetKey(): void {
    this.#keys.forget();
  }
}
