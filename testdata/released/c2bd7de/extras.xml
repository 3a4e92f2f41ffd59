<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel>
<title>What only the extended policy shows</title>
<link>https://testfeed.example.com/</link>
<description>Items with an id from a guid, and from a link.</description>
<item>
<guid isPermaLink="false">extras-1</guid>
<link>https://testfeed.example.com/notes</link>
<description><![CDATA[
<p><abbr title="Really Simple Syndication">RSS</abbr>, <dfn>a feed</dfn>, <bdi>a name</bdi>, long<wbr>word and
<ruby>蜂<rp>(</rp><rt>はち</rt><rp>)</rp></ruby>.<sup id="ref"><a href="#note">1</a></sup></p>
<pre><code class="language-go">honey := 11</code></pre>
<math display="block"><mfrac><mi>a</mi><mn>2</mn></mfrac></math>
<svg width="200" height="100"><title>A hive</title><rect width="200" height="100" fill="#ffd166"/></svg>
<p style="direction:rtl;background:#27408b">שלום</p>
<ul><li><input type="checkbox" checked> Done</li></ul>
<p><img data-src="lazy.png" alt="Lazy"> <img src="ftp://example.com/a.png" alt="Refused"></p>
<p id="note">A note. <a href="#ref">Back</a></p>
]]></description>
</item>
<item>
<link>https://testfeed.example.com/more-players</link>
<description><![CDATA[
<iframe src="https://open.spotify.com/embed/track/aaaa"></iframe>
<iframe src="https://player.twitch.tv/?video=v1" width="640" height="360"></iframe>
<iframe src="https://maps.example.com/hives" title="A map"></iframe>
<script src="https://gist.github.com/example/1.js"></script>
]]></description>
</item>
</channel></rss>
