/** What a run tells people: its progress and its failures, in words. Internal: it may change in any release. */
package samovar.news;
