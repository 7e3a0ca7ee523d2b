/** Chooses a chart for a result, and writes it as Vega-Lite, for Grafana or in a web page. */
package dev.nl2sql.assistant.chart;
