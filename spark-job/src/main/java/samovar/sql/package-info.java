/** Samovar as a source of DataFrames, which is how a client of Spark Connect reaches it. */
package samovar.sql;
