<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0">
<channel>
<title>Repaired posts, and ids from a digest</title>
<link>https://testfeed.example.com/</link>
<description>Items without a guid, whose dates, links and bodies a later release may read better.</description>
<item>
<guid isPermaLink="false">repaired-1</guid>
<link>https://testfeed.example.com/repaired</link>
<description><![CDATA[
<table width="600" role="presentation"><tr><td width="300" style="background:#27408b">Left of a newsletter</td><td width="300">Right</td></tr></table>
<p>שלום, זו פסקה בעברית.</p>
<pre><code class="language-go"><span class="k">return</span> <span style="color:#a31515">"honey"</span></code></pre>
<p><span class="katex"><math><semantics><mi>x</mi><annotation encoding="application/x-tex">x</annotation></semantics></math></span></p>
<canvas id="plot"></canvas>
<lite-youtube videoid="aaaaaaaaaaa"></lite-youtube>
<object data="hum.mp3" type="audio/mpeg"></object>
<p><a href="https://example.com/a?utm_source=feed&amp;page=2">A link</a> <label>A label</label><input type="checkbox">A task</p>
]]></description>
</item>
<item>
<link>https://feeds.example.com/~r/bees/~3/abc/</link>
<feedburner:origLink>https://testfeed.example.com/behind-a-redirect</feedburner:origLink>
<title>An id from a link that redirects</title>
</item>
<item><title>A plain date</title><pubDate>Tue, 03 Mar 2026 10:00:00 GMT</pubDate><description>One.</description></item>
<item><title>An afternoon</title><pubDate>March 3, 2026 3:37 p.m.</pubDate><description>Two.</description></item>
<item><title>A zone by its name</title><pubDate>Tue, 03 Mar 2026 10:00:00 America/Los_Angeles</pubDate><description>Three.</description></item>
<item><title>An offset twice</title><pubDate>Tue, 03 Mar 2026 10:00:00 +0100 +0100</pubDate><description>Four.</description></item>
<item><title>A month alone</title><pubDate>2026-03</pubDate><description>Five.</description></item>
<item><title>A Polish month</title><pubDate>3 marca 2026 10:00</pubDate><description>Six.</description></item>
<item><title>A time element</title><pubDate><time datetime="2026-03-03T10:00:00Z">Tuesday</time></pubDate><description>Seven.</description></item>
<item><title>The return of &lt;i&gt; and cats&amp;region=1</title><description>See https://example.com/hives for more.</description></item>
<item><media:title>A title from the media alone</media:title><description>Eight.</description></item>
<item>
<title>A picture before the recording</title>
<media:content url="https://testfeed.example.com/hive.jpg" type="image/jpeg" medium="image"/>
<enclosure url="https://testfeed.example.com/hum.mp3" type="audio/mpeg" length="12345"/>
</item>
<item><title>A picture alone</title><media:content url="https://testfeed.example.com/queen.jpg" medium="image"/></item>
<item><title>A paid recording</title><enclosure url="https://member:secret@testfeed.example.com/paid.mp3" type="audio/mpeg" length="1"/></item>
</channel></rss>
