import { hostOf } from '../../agent/gate/sites.ts';

/** A page can ask for thousands of adverts, and the toolbar need not hear of each. */
const reportMs = 200;

/** How many requests of a tab's page have been blocked. */
export class BlockedCount {
  readonly #report: (blocked: number) => void;
  #blocked = 0;
  #isReportDue = false;
  /** The page that is loading. Its first requests can come before the tab says that it is there. */
  #next: { host: string; blocked: number } | undefined;

  constructor(report: (blocked: number) => void) {
    this.#report = report;
  }

  expectPage(url: string): void {
    this.#next = { host: hostOf(url), blocked: 0 };
  }

  startPage(): void {
    this.#blocked = this.#next?.blocked ?? 0;
    this.#next = undefined;
    this.#report(this.#blocked);
  }

  add(referrer = ''): void {
    this.#blocked++;
    if (this.#next?.host === hostOf(referrer)) this.#next.blocked++;
    if (this.#isReportDue) return;
    this.#isReportDue = true;
    setTimeout(() => {
      this.#isReportDue = false;
      this.#report(this.#blocked);
    }, reportMs);
  }
}
