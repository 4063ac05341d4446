const list = (sites: string) => sites.trim().split(/\s+/);

/** Sites whose first label means nothing else. */
export const coinedSites = list(`
  airbnb.com aliexpress.com arxiv.org asos.com bbc.com bestbuy.com bloomberg.com cdiscount.com cnn.com costco.com
  coursera.org craigslist.org dropbox.com duckduckgo.com ebay.com espn.com etsy.com expedia.com facebook.com
  flipkart.com fnac.com github.com gitlab.com glassdoor.com goodreads.com google.com homedepot.com huggingface.co
  idealo.de ikea.com imdb.com instagram.com kleinanzeigen.de leboncoin.fr linkedin.com mediamarkt.de netflix.com
  newegg.com npmjs.com nytimes.com openstreetmap.org opentable.com paypal.com pinterest.com pypi.org quora.com
  rakuten.com reddit.com reuters.com skyscanner.net spotify.com stackoverflow.com temu.com tiktok.com trello.com
  tripadvisor.com trustpilot.com vimeo.com vinted.com walmart.com wayfair.com wikipedia.org wiktionary.org
  wolframalpha.com youtube.com zalando.com zillow.com
`);

/** Sites whose first label is also a place or a person. */
export const namesakeSites = list('amazon.com argos.co.uk bing.com microsoft.com otto.de yahoo.com');

/** Sites whose first label is an everyday word. */
export const wordSites = list(`
  allegro.pl apple.com booking.com indeed.com kayak.com medium.com notion.so slack.com target.com twitch.tv yelp.com
`);

/** Names that are not their site's first label, in lower case and without spaces. */
export const otherNames = new Map([
  ['gmail', 'google.com'],
  ['hackernews', 'ycombinator.com'],
  ['mdn', 'mozilla.org'],
  ['twitter', 'x.com'],
]);
