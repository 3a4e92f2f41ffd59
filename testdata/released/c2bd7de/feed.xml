<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Feed HTML test posts</title>
  <subtitle>Every element, style rule and embed of Feed HTML. Each says how it should look.</subtitle>
  <id>https://testfeed.example.com/</id>
  <link href="https://testfeed.example.com/"/>
  <author><name>feedhtml</name></author>
  <updated>2026-12-29T00:00:00Z</updated>
  <entry>
    <title>Text and structure</title>
    <id>https://testfeed.example.com/text</id>
    <link href="https://testfeed.example.com/text"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<p>Each word names its element: <b>b</b>, <strong>strong</strong>, <i>i</i>, <em>em</em>, <u>u</u>, <s>s</s>, <strike>strike</strike>,
<mark>mark</mark>, <small>small</small>, <del>del</del>, <ins>ins</ins>, <sub>sub</sub>, <sup>sup</sup>, <span title="A tooltip">span</span>,
<q cite="https://testfeed.example.com/q">q</q>, <cite>cite</cite>, <code>code</code>, <kbd>kbd</kbd>, <samp>samp</samp>, <var>var</var> and
<time datetime="2026-10-31">time</time>.<br>This line follows a br, and a rule follows it.</p>
<hr>
<h1>h1, no larger than the title</h1><h2 id="second">h2</h2><h3>h3</h3><h4>h4</h4><h5>h5</h5><h6>h6</h6>
<ul><li>A bullet<ol start="3" type="a" reversed><li>Item c</li><li value="1">Item a</li></ol></li></ul>
<dl><dt>A term</dt><dd>Its definition</dd></dl>
<blockquote cite="https://testfeed.example.com/source"><p>A quotation.</p></blockquote>
<pre><code>for range 3 {
	fmt.Println("This line is indented by a tab, and is long enough that its block must scroll in a narrow column.")
}</code></pre>
<article><section><div>A div in a section in an article.</div></section><aside>An aside.</aside></article>
<details open><summary>Open details</summary><p>Shown at first.</p></details>
<details><summary>Closed details</summary><p>Shown on a click.</p></details>
<p>Links open in a new tab: <a href="https://testfeed.example.com/">web</a>, <a href="mailto:feeds@example.com">mail</a>, <a href="tel:+15550100">phone</a>.</p>
<p lang="fa" dir="rtl">نامه&#x200C;ها از راست به چپ</p>
<p>One emoji, held together by a joiner: 👩&#x200D;🔬</p>
<p class="without-extension-example">Only a reader that supports the extension named “example” hides this line.</p>
    ]]></content>
  </entry>
  <entry>
    <title>Tables</title>
    <id>https://testfeed.example.com/tables</id>
    <link href="https://testfeed.example.com/tables"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<table>
<caption>Honey, in kilograms</caption>
<colgroup span="1"></colgroup><colgroup><col span="2"></colgroup>
<thead><tr><th id="hive" scope="col" rowspan="2">Hive</th><th scope="colgroup" colspan="2">Harvest</th></tr><tr><th scope="col">June</th><th scope="col">August</th></tr></thead>
<tbody><tr><td headers="hive">North</td><td>11</td><td>7</td></tr><tr><td headers="hive">South</td><td>14</td><td>9</td></tr></tbody>
<tfoot><tr><th scope="row">Total</th><td>25</td><td>16</td></tr></tfoot>
</table>
<p>A newsletter's table, with legacy attributes:</p>
<table width="100%" align="center" border="1" cellpadding="8" cellspacing="0" bgcolor="#fdf3d0" style="color:#40320a">
<tr valign="top"><td width="120">120 pixels</td><td align="right">The rest, aligned right</td></tr>
</table>
<p>A wide table, which scrolls:</p>
<table style="white-space:nowrap"><tr><th>Column number 1</th><th>Column number 2</th><th>Column number 3</th><th>Column number 4</th><th>Column number 5</th><th>Column number 6</th><th>Column number 7</th><th>Column number 8</th></tr></table>
    ]]></content>
  </entry>
  <entry>
    <title>Every style rule</title>
    <id>https://testfeed.example.com/styles</id>
    <link href="https://testfeed.example.com/styles"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<div style="display:none">Preview text, which is hidden.</div>
<p style="color:#0b3d2e;background-color:#d9f2e6;padding:0.5em 1em;border-radius:6px">Dark green on pale green, padded and rounded.</p>
<p style="color:#fff;background:linear-gradient(90deg,#27408b,#7a2d8c);padding-top:4px;padding-right:8px;padding-bottom:4px;padding-left:8px">White on a gradient.</p>
<p style="font-size:1.2em;font-weight:700;font-style:italic;font-variant:small-caps">Larger, bold, italic, small caps.</p>
<p style="text-align:center;text-decoration:underline wavy;text-transform:uppercase">Centred, wavy, upper case.</p>
<p style="text-indent:2em;line-height:2;letter-spacing:0.05em;word-spacing:0.4em">Indented, with wide lines, letters and words.</p>
<p style="white-space:pre-wrap">Three   spaces, and a <span style="vertical-align:super">raised</span> word.</p>
<p style="border:1px solid gray;margin:1em 2em;box-sizing:border-box">A border and margins.</p>
<p style="border-top:2px solid gray;border-right:2px dotted gray;border-bottom:2px dashed gray;border-left:6px double gray;margin-top:2em;margin-right:1em;margin-bottom:2em;margin-left:1em">Four different borders.</p>
<div style="border-color:gray;border-width:1px;border-style:solid;width:50%;max-width:300px;aspect-ratio:3/1;max-height:300px;margin-inline:auto">Half the width, at 3:1, centred.</div>
<div style="height:3em"><span style="display:block">A span as a block,</span> <div style="display:inline">and a div inline.</div></div>
<ul style="list-style:square"><li>A square</li></ul>
<ol style="list-style-type:upper-roman;list-style-position:inside"><li>A Roman numeral, inside</li></ol>
<table style="border-collapse:separate;border-spacing:8px;table-layout:fixed;width:100%"><tr><td style="border:1px solid gray">Equal</td><td style="border:1px solid gray">cells, set apart</td></tr></table>
    ]]></content>
  </entry>
  <entry>
    <title>Images, audio and video</title>
    <id>https://testfeed.example.com/media</id>
    <link href="https://testfeed.example.com/media"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<figure><img src="data:image/svg+xml,%3Csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%201600%20600'%3E%3Crect%20width='1600'%20height='600'%20fill='%2327408b'/%3E%3Ccircle%20cx='800'%20cy='300'%20r='200'%20fill='%23ffd166'/%3E%3C/svg%3E" alt="A yellow circle on blue" width="1600" height="600" loading="lazy">
<figcaption>1600 pixels wide: it shrinks to the column, and the circle stays round.</figcaption></figure>
<p>The files below do not exist. They show the elements, and which requests a reader makes.</p>
<picture><source srcset="https://testfeed.example.com/a.avif 600w" sizes="100vw" type="image/avif" media="(min-width: 300px)">
<img src="https://testfeed.example.com/a.jpg" srcset="https://testfeed.example.com/a-600.jpg 600w, https://testfeed.example.com/a.jpg 1200w" sizes="100vw" alt="A picture with several sources" width="300" height="100"></picture>
<p><audio src="https://testfeed.example.com/a.mp3" controls preload="none"></audio></p>
<video controls preload="none" width="640" height="360" poster="https://testfeed.example.com/poster.jpg"><source src="https://testfeed.example.com/a.webm" type="video/webm">
<track src="https://testfeed.example.com/a.vtt" kind="captions" srclang="en" label="English" default></video>
    ]]></content>
  </entry>
  <entry>
    <title>Iframe embeds</title>
    <id>https://testfeed.example.com/players</id>
    <link href="https://testfeed.example.com/players"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<p>The ids are made up: a player that loads will say that it has no such content.</p>
<figure><iframe src="https://www.youtube.com/embed/AAAAAAAAAAA" width="560" height="315" frameborder="0" allow="encrypted-media; picture-in-picture" allowfullscreen title="YouTube, at 16:9"></iframe>
<figcaption><a href="https://www.youtube.com/watch?v=AAAAAAAAAAA">YouTube, at 16:9</a></figcaption></figure>
<figure><iframe src="https://player.vimeo.com/video/1" width="640" height="480" title="Vimeo, at 4:3"></iframe>
<figcaption><a href="https://vimeo.com/1">Vimeo, at 4:3</a></figcaption></figure>
<figure><iframe src="https://platform.twitter.com/embed/Tweet.html?id=1" width="550" height="275" title="X, at 2:1"></iframe>
<figcaption><a href="https://x.com/i/status/1">X, at 2:1</a></figcaption></figure>
<figure><iframe src="https://cdn.jwplayer.com/players/aaaaaaaa-bbbbbbbb.html" width="640" height="360" title="JW Player, at 16:9"></iframe>
<figcaption><a href="https://cdn.jwplayer.com/previews/aaaaaaaa-bbbbbbbb">JW Player, at 16:9</a></figcaption></figure>
<figure><iframe src="https://player.simplecast.com/00000000-0000-0000-0000-000000000000" height="52" title="Simplecast, 52 pixels high"></iframe>
<figcaption><a href="https://testfeed.example.com/episode-1">Simplecast, 52 pixels high</a></figcaption></figure>
<figure><iframe src="https://player.captivate.fm/episode/00000000-0000-0000-0000-000000000000"  title="Captivate, 200 pixels high"></iframe>
<figcaption><a href="https://testfeed.example.com/episode-2">Captivate, 200 pixels high</a></figcaption></figure>
    ]]></content>
  </entry>
  <entry>
    <title>Script embeds</title>
    <id>https://testfeed.example.com/quotes</id>
    <link href="https://testfeed.example.com/quotes"/>
    <updated>2026-12-29T00:00:00Z</updated>
    <content type="html"><![CDATA[
<p>Without consent, each of these is a quotation with a link. The ids are made up.</p>
<blockquote class="twitter-tweet"><p>A post on X.</p><a href="https://x.com/example/status/1">See it on X</a></blockquote>
<blockquote class="tiktok-embed" cite="https://www.tiktok.com/@example/video/1"><a href="https://www.tiktok.com/@example/video/1">A video on TikTok</a></blockquote>
<blockquote class="instagram-media" data-instgrm-permalink="https://www.instagram.com/p/AAAA/" data-instgrm-version="14" data-instgrm-captioned><a href="https://www.instagram.com/p/AAAA/">A photo on Instagram</a></blockquote>
<blockquote class="text-post-media" data-text-post-permalink="https://www.threads.com/@example/post/AAAA" data-text-post-version="0"><a href="https://www.threads.com/@example/post/AAAA">A post on Threads</a></blockquote>
<blockquote class="reddit-embed-bq" data-embed-height="300"><a href="https://www.reddit.com/r/example/comments/aaaa/a_post/">A post on Reddit</a></blockquote>
<blockquote class="bluesky-embed" data-bluesky-uri="at://did:plc:aaaa/app.bsky.feed.post/aaaa" data-bluesky-cid="aaaa"><a href="https://bsky.app/profile/did:plc:aaaa/post/aaaa">A post on Bluesky</a></blockquote>
    ]]></content>
  </entry>
</feed>
