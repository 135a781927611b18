<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>{{ site }}{% url 'table:home' %}</loc></url>
  <url><loc>{{ site }}{% url 'table:play' %}</loc></url>
  <url><loc>{{ site }}{% url 'challenges:daily' %}</loc></url>
  <url><loc>{{ site }}{% url 'friends:index' %}</loc></url>
  <url><loc>{{ site }}{% url 'tables:new' %}</loc></url>
  <url><loc>{{ site }}{% url 'challenges:new' %}</loc></url>
  <url><loc>{{ site }}{% url 'course:course' %}</loc></url>
  <url><loc>{{ site }}{% url 'course:rehearsal' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:pocket_card' %}</loc></url>
  <url><loc>{{ site }}{% url 'guide:index' %}</loc></url>
  <url><loc>{{ site }}{% url 'guide:learn' %}</loc></url>
  {% for chapter in chapters %}
    <url><loc>{{ site }}{{ chapter.path }}</loc></url>
  {% endfor %}
  <url><loc>{{ site }}{% url 'guide:score_sheet' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:strategy' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:hand' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:replay' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:indices' %}</loc></url>
  <url><loc>{{ site }}{% url 'tools:bankroll' %}</loc></url>
  <url><loc>{{ site }}{% url 'records:fair' %}</loc></url>
  <url><loc>{{ site }}{% url 'accounts:privacy' %}</loc></url>
</urlset>
