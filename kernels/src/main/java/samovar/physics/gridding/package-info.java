/** Where the grid's lines go, given what is drawn. Internal: it may change in any release. */
package samovar.physics.gridding;
