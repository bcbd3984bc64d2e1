/** Boxes, spacing, layouts and windows. Internal: it may change in any release. */
package samovar.grid;
