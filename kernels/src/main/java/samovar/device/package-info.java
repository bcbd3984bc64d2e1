/** What a chunk's arithmetic runs on. Internal: it may change in any release. */
package samovar.device;
