/** Times a device's kernels. Internal: it may change in any release. */
package samovar.bench;
