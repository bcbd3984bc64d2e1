package samovar.cluster;

import org.apache.spark.SparkConf;
import org.apache.spark.util.Utils;

/**
 * Settings for a Spark that lives on this machine alone, and so should not listen to the network. Spark takes some of
 * its addresses only from the environment, which it reads through this class.
 */
final class Loopback extends SparkConf {
    private static final long serialVersionUID = 1;

    private static final String VARIABLE = "SPARK_LOCAL_IP";
    private static final String ADDRESS = "127.0.0.1";

    private Loopback(SparkConf settings) {
        super(false);
        for (scala.Tuple2<String, String> setting : settings.getAll()) {
            set(setting._1(), setting._2());
        }
    }

    /** Binds Spark to 127.0.0.1, unless the user has chosen an address. */
    static SparkConf confine(SparkConf settings) {
        if (System.getenv(VARIABLE) != null || settings.contains("spark.driver.host")) {
            return settings;
        }
        Utils.setCustomHostname(ADDRESS);
        return new Loopback(settings).set("spark.driver.host", ADDRESS).setExecutorEnv(VARIABLE, ADDRESS);
    }

    @Override
    public String getenv(String name) {
        return name.equals(VARIABLE) ? ADDRESS : super.getenv(name);
    }

    @Override
    public SparkConf clone() {
        return new Loopback(this);
    }
}
