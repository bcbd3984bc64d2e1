/** Sums and extremes that do not depend on the order of their terms. Internal: it may change in any release. */
package samovar.reduce;
