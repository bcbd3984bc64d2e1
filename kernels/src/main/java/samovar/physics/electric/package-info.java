/** Direct current, ∇·(σ∇φ) = 0, and the heat σ |∇φ|² that it releases. */
package samovar.physics.electric;
