/**
 * Runs a case or a sweep from your own program. Start at {@link samovar.api.Job}. Public: later releases keep these types
 * and their behaviour.
 */
package samovar.api;
