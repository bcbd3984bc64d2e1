/** Runs the cases of a sweep on one Spark, and tabulates them. Internal: it may change in any release. */
package samovar.sweep;
