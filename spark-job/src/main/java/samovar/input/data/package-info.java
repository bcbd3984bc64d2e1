/**
 * Values that come from outside a case's own keys: {@linkplain samovar.input.data.Formula formulas}, and the tables,
 * arrays and images of {@link samovar.input.data.DataFiles}.
 */
package samovar.input.data;
