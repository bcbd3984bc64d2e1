/** Linear heat problems, projected onto a few fields: thermal impedances, and long power traces. */
package samovar.physics.reduced;
