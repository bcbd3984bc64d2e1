/** Reads a TeaLeaf deck. Internal: it may change in any release. */
package samovar.input.deck;
