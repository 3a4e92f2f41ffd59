// An ordinary Eleventy site with a feed. All that feedhtml adds is the postbuild line in package.json.

import { feedPlugin } from "@11ty/eleventy-plugin-rss";

export default function (config) {
  config.addPassthroughCopy("images");
  config.addPlugin(feedPlugin, {
    outputPath: "/feed.xml",
    collection: { name: "posts" },
    metadata: {
      language: "en",
      title: "Four Hives",
      subtitle: "A made-up blog",
      base: "https://bees.example.com/",
      author: { name: "Four Hives" },
    },
  });
}
