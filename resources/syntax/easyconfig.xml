<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE language>
<language name="Easyconfig" section="Configuration" version="1" kateversion="5.79"
          extensions="*.eb" mimetype="text/x-easyconfig" indenter="python" license="MIT">
  <highlighting>
    <list name="keywords">
      <item>and</item><item>as</item><item>def</item><item>del</item><item>elif</item>
      <item>else</item><item>for</item><item>from</item><item>if</item><item>import</item>
      <item>in</item><item>is</item><item>lambda</item><item>not</item><item>or</item>
      <item>return</item><item>while</item>
    </list>
    <list name="values"><item>True</item><item>False</item><item>None</item></list>
    <contexts>
      <context name="Recipe" attribute="Normal" lineEndContext="#stay">
        <DetectSpaces/>
        <DetectChar char="#" attribute="Comment" context="Comment"/>
        <RegExpr String="[rRfFbBuU]{0,2}('''|&quot;&quot;&quot;)" attribute="String" context="Long string"/>
        <RegExpr String="[rRfFbBuU]{0,2}(['&quot;])" attribute="String" context="String"/>
        <keyword String="keywords" attribute="Keyword"/>
        <keyword String="values" attribute="Constant"/>
        <RegExpr String="\b(local)?_\w*" attribute="Variable"/>
        <RegExpr String="[a-z]\w+(?=\s*\+?=[^=]|\s*\+?=$)" attribute="Parameter" firstNonSpace="true"/>
        <RegExpr String="\b[A-Z][A-Z0-9_]+\b" attribute="Constant"/>
        <DetectIdentifier/>
        <Int attribute="Number"/>
      </context>
      <context name="Comment" attribute="Comment" lineEndContext="#pop"/>
      <context name="Inside" attribute="String" lineEndContext="#stay">
        <RegExpr String="\\.|%%" attribute="Escape"/>
        <RegExpr String="%\(\w+\)s" attribute="Template"/>
        <RegExpr String="\$\w+|\$\{\w+\}" attribute="Variable"/>
      </context>
      <context name="String" attribute="String" lineEndContext="#pop" dynamic="true">
        <StringDetect String="%1" attribute="String" context="#pop" dynamic="true"/>
        <LineContinue attribute="Escape"/>
        <IncludeRules context="Inside"/>
      </context>
      <context name="Long string" attribute="String" lineEndContext="#stay" dynamic="true">
        <StringDetect String="%1" attribute="String" context="#pop" dynamic="true"/>
        <IncludeRules context="Inside"/>
      </context>
    </contexts>
    <itemDatas>
      <itemData name="Normal" defStyleNum="dsNormal"/>
      <itemData name="Comment" defStyleNum="dsComment"/>
      <itemData name="Keyword" defStyleNum="dsControlFlow"/>
      <itemData name="Parameter" defStyleNum="dsKeyword"/>
      <itemData name="Variable" defStyleNum="dsVariable"/>
      <itemData name="Constant" defStyleNum="dsConstant"/>
      <itemData name="Number" defStyleNum="dsDecVal"/>
      <!-- Themes draw strings in red, and most of a recipe is strings. Red is kept for errors. -->
      <itemData name="String" defStyleNum="dsPreprocessor"/>
      <itemData name="Escape" defStyleNum="dsSpecialChar"/>
      <itemData name="Template" defStyleNum="dsFunction" bold="true"/>
    </itemDatas>
  </highlighting>
  <general>
    <comments><comment name="singleLine" start="#"/></comments>
    <keywords casesensitive="true"/>
  </general>
</language>
