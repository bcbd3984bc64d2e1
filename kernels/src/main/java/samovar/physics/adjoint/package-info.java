/** The derivatives of results by the variables of a case, from one more solve of the transposed equations. */
package samovar.physics.adjoint;
