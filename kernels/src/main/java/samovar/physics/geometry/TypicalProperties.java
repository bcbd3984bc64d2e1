package samovar.physics.geometry;

/**
 * The values by which a cut cell weighs a material against the others in it.
 *
 * @param conductivity in W/(m K)
 * @param precedence how strongly it claims the unknown of a cell that it shares
 * @param heatPerVolume in J/(m³ K)
 * @param storesPlainly whether that is all that there is to say of the heat that it holds
 */
public record TypicalProperties(double conductivity, double precedence, double heatPerVolume, boolean storesPlainly) {}
