import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/**
 * HDFS and YARN in one JVM, on 127.0.0.1, until it is killed. Containers are real processes. Once both are up, their
 * addresses appear in core-site.xml in the folder that the argument names.
 */
public final class MiniCluster {
    private static final String LOOPBACK = "127.0.0.1";

    /** What a client needs to know. */
    private static final List<String> PUBLISHED = List.of(
            "fs.defaultFS", YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS,
            YarnConfiguration.RM_WEBAPP_ADDRESS, "dfs.replication");

    public static void main(String[] arguments) throws Exception {
        Path folder = Path.of(arguments[0]);
        Configuration conf = new YarnConfiguration();
        conf.setInt("dfs.replication", 1);
        new MiniDFSCluster.Builder(conf, folder.resolveSibling("hdfs").toFile()).build().waitActive();

        for (String key : List.of(
                YarnConfiguration.RM_HOSTNAME, YarnConfiguration.RM_BIND_HOST,
                "yarn.nodemanager.hostname", YarnConfiguration.NM_BIND_HOST)) {
            conf.set(key, LOOPBACK);
        }
        conf.set("yarn.scheduler.capacity.root.queues", "default");
        conf.set("yarn.scheduler.capacity.root.default.capacity", "100");
        conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
        conf.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 8192);
        conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 100);
        conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
        conf.set(YarnConfiguration.NM_ENV_WHITELIST, "JAVA_HOME,PATH,SPARK_LOCAL_IP,JAVA_TOOL_OPTIONS");
        MiniYARNCluster yarn = new MiniYARNCluster("samovar", 1, 1, 1);
        yarn.init(conf);
        yarn.start();

        Configuration client = new Configuration(false);
        PUBLISHED.forEach(key -> client.set(key, yarn.getConfig().get(key)));
        Path draft = folder.resolve("draft");
        try (OutputStream out = Files.newOutputStream(draft)) {
            client.writeXml(out);
        }
        Files.copy(draft, folder.resolve("yarn-site.xml"));
        Files.move(draft, folder.resolve("core-site.xml"));
        Thread.currentThread().join();
    }
}
