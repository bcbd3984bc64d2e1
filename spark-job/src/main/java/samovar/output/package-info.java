/** The results, on any Hadoop file system. Internal: it may change in any release. */
package samovar.output;
