/** Pictures of the field, reduced in the tasks and drawn without fonts. Internal: it may change in any release. */
package samovar.output.picture;
