/** A task's share of the grid, and the letters between chunks. Internal: it may change in any release. */
package samovar.chunk;
