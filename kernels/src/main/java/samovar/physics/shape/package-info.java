/** Shapes in space: how much of a cell each fills, where its surface lies, and where a line crosses it. */
package samovar.physics.shape;
