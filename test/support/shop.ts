/** A shop with a search, a checkout, and an account behind a sign-in. Its routes log to `site`. */
export function openShop(site, { host = 'shop.localhost' } = {}) {
  const page = (path, route) => site.page(route, { host, path });
  const isSignedIn = ({ headers }) => headers.cookie?.includes('session=');
  page('/search', ({ url }) => {
    const query = new URL(url).searchParams.get('q').replace(/\W/g, ' ');
    return `<title>Results</title><h1>Results for ${query}</h1><ul><li><a href=/mug>Blue mug</a> $12.00</ul>`;
  });
  page('/order', '<title>Thank you</title><h1>Thank you for your order</h1><a href=/>Home</a>');
  page('/sign-in', (_request, response) => {
    response.writeHead(303, { 'set-cookie': 'session=signed-in', location: '/account' }).end();
  });
  return {
    home: page(
      '/',
      '<title>Shop</title><form action=/search role=search><input name=q aria-label=Search><button>Go</button></form>',
    ),
    checkout: page(
      '/checkout',
      `<title>Checkout</title><h1>Checkout</h1><p>Total: $12.00</p>
       <form method=post action=/order><label>City <input name=city></label><button>Place order</button></form>`,
    ),
    account: page('/account', (request) =>
      isSignedIn(request)
        ? '<title>Your account</title><h1>Your account</h1><a href=/checkout>Checkout</a>'
        : `<title>Sign in</title><form method=post action=/sign-in><label>User <input name=user></label>
           <label>Password <input name=password type=password></label><button>Sign in</button></form>`,
    ),
    get orders() {
      return site.posts.filter((post) => post.host === host && post.path === '/order');
    },
  };
}
