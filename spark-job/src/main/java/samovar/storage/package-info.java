/** Files on any Hadoop file system, as the driver and tasks reach them. Internal: it may change in any release. */
package samovar.storage;
