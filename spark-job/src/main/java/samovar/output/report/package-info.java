/** What report.html keeps of a run, and the page itself. Internal: it may change in any release. */
package samovar.output.report;
