<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0">
  <channel>
    <title>Four Hives</title>
    <link>https://bees.example.com/</link>
    <description>A made-up blog, with the mistakes that real ones have.</description>
    <item>
      <title>Week 12: everyone made it through the winter</title>
      <link>https://bees.example.com/notes/week-12/</link>
      <description><![CDATA[
<p>It was warm enough to open the hives on Sunday, and <b>all four</b> queens are laying.
The weights come from <a href="http://192.168.1.20/scales">the scales in the shed</a>.</p>
<table style="float:right">
  <tr><th>Hive</th><th>October</th><th>March</th><th>Frames of brood</th></tr>
  <tr><td>North</td><td>41.2 kg</td><td>29.8 kg</td><td>5</td></tr>
  <tr><td>Orchard</td><td>38.5 kg</td><td>25.1 kg</td><td>3</td></tr>
</table>
<h2>The first inspection</h2>
<iframe src="https://www.youtube.com/embed/AAAAAAAAAAA" width="560" height="240" title="The first inspection"></iframe>
<p style="color:#3d3000;background-color:#fff3c4;padding:0.5em 1em;border-radius:6px"><b>Next week:</b> fondant for the orchard hive.</p>
      ]]></description>
    </item>
    <item>
      <title>Week 11: waiting</title>
      <link>https://bees.example.com/notes/week-11/</link>
      <description>&lt;p&gt;Too cold to look. I cleaned frames instead.&lt;/p&gt;</description>
    </item>
  </channel>
</rss>
