/** The chunks as a Spark RDD. Internal: it may change in any release. */
package samovar.cluster;
