<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for question in questions %}
<question type="category"><category><text>$course$/top/Matchbox Lab/Set {{ set_id }}/{{ question.room }} {{ question.title }}</text></category></question>
{% for variant in question.versions %}
<question type="numerical">
<name><text>{{ question.title }}, {{ letters[loop.index0] }}</text></name>
<questiontext format="html"><text><![CDATA[<p>{{ variant.text }}{% if variant.unit %} Type the number without {{ variant.unit }}.{% endif %}</p>
{% if variant.code %}
<pre><code>{{ variant.code }}</code></pre>
{% endif %}
{% if variant.figure %}
<p><img src="@@PLUGINFILE@@/figure.svg" alt="{{ variant.figure.alt | safe }}" class="img-fluid"></p>
{% endif %}
]]></text>
{% if variant.figure %}
<file name="figure.svg" path="/" encoding="base64">{{ variant.figure.svg_base64 | safe }}</file>
{% endif %}
</questiontext>
<generalfeedback format="html"><text><![CDATA[<p>{{ variant.working }}</p>]]></text></generalfeedback>
<defaultgrade>1</defaultgrade>
<answer fraction="100"><text>{{ variant.answer }}</text><tolerance>{{ variant.tolerance }}</tolerance></answer>
</question>
{% endfor %}
{% endfor %}
</quiz>
