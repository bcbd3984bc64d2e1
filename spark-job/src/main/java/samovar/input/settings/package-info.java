/** What every reader shares: values that know their place, and overrides. Internal: it may change in any release. */
package samovar.input.settings;
