/** Laplace's equation as NVIDIA's Jacobi sample poses it. Internal: it may change in any release. */
package samovar.physics.laplace;
