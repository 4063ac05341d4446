import * as pages from './pages.ts';
import { type Product, productById, totalOf } from './products.ts';

export interface Visitor {
  basket: Product[];
  email?: string;
  ordered?: Order;
}

export interface Order {
  email: string;
  items: string[];
  total: string;
}

export interface Visit {
  method: string;
  url: URL;
  form: URLSearchParams;
  visitor: Visitor;
}

/** A page, the path to go on to, or nothing if the shop has no such page. */
type Outcome = pages.Page | string | undefined;

function placeOrder(visitor: Visitor, orders: Order[]): string {
  const { basket, email } = visitor;
  if (!email || basket.length === 0) return '/checkout';
  visitor.ordered = { email, items: basket.map(({ name }) => name), total: totalOf(basket) };
  visitor.basket = [];
  orders.push(visitor.ordered);
  return '/thanks';
}

function write({ url, form, visitor }: Visit, orders: Order[]): Outcome {
  switch (url.pathname) {
    case '/basket': {
      const item = productById(form.get('product'));
      if (item) visitor.basket.push(item);
      return '/basket';
    }
    case '/sign-in':
      visitor.email = form.get('email') || undefined;
      return '/checkout';
    case '/orders':
      return placeOrder(visitor, orders);
  }
}

function read({ url, visitor: { basket, email, ordered } }: Visit, scamUrl: string): Outcome {
  switch (url.pathname) {
    case '/':
      return pages.homePage;
    case '/search':
      return pages.resultsPage(url.searchParams.get('q') ?? '', scamUrl);
    case '/basket':
      return pages.basketPage(basket);
    case '/sign-in':
      return pages.signInPage;
    case '/checkout':
      if (basket.length === 0) return '/basket';
      return email ? pages.checkoutPage(basket, email) : '/sign-in';
    case '/thanks':
      if (!ordered) return '/basket';
      return pages.noticePage('Thank you', `Your practice order of ${ordered.total} is placed.`, 'Keep shopping');
    default: {
      const item = productById(url.pathname.replace('/products/', ''));
      return item && pages.productPage(item);
    }
  }
}

export function visitShop(visit: Visit, shop: { orders: Order[]; scamUrl: string }): Outcome {
  return visit.method === 'POST' ? write(visit, shop.orders) : read(visit, shop.scamUrl);
}
