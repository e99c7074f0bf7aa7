/** What a resource is for, going by the words of its type. The first kind that has one of them wins. */
const WORDS = {
  identity:
    "iam role roles policy permission user group principal account membership cognito identity azuread team sso",
  secrets: "kms secret secretsmanager vault key password certificate cert acm tls ssm keyvault",
  monitoring: "cloudwatch log logs logging alarm alert monitor monitoring dashboard insights cloudtrail metric datadog",
  messaging: "sns sqs pubsub queue topic kinesis eventhub servicebus eventgrid ses msk mq kafka sfn scheduler",
  data: "s3 bucket storage db rds database dynamodb sql mssql mysql postgresql redis elasticache efs ebs volume disk bigquery spanner cosmosdb redshift opensearch elasticsearch glue athena backup ecr registry repository",
  network:
    "vpc subnet subnets subnetwork network route route53 router gateway nat eip lb alb elb dns firewall cloudfront cdn ip address apigatewayv2 waf wafv2 ingress vpn endpoint zones",
  compute:
    "instance lambda function ecs eks kubernetes container cluster autoscaling appautoscaling launch machine compute helm run batch app ami node codebuild codedeploy",
};

export type Kind = keyof typeof WORDS | "other";

/** Phrases whose words would mislead. */
const PHRASES: [RegExp, Kind][] = [
  [/_iam_/, "identity"],
  [/security_(group|rule)|network_acl|target_group|api_?gateway|endpoint_group|cdn_|cloudfront|firewall/, "network"],
  [/_event_(rule|target|bus|source)|_(sns|sqs)_/, "messaging"],
  [/cloudwatch|log_group|action_group/, "monitoring"],
  [/_s3_|(subnet|parameter|option|replication)_group|storage_account|_ecr_|_sql_/, "data"],
  [/autoscaling|_lambda_|node_group|instance_group|container_group|key_pair/, "compute"],
  [/key_vault|secretsmanager/, "secrets"],
  [/resource_group/, "other"],
];

const KINDS = Object.entries(WORDS).map(([kind, words]) => [kind as Kind, new Set(words.split(" "))] as const);

export function kindOf(type: string): Kind {
  const words = type.split("_");
  return (
    PHRASES.find(([phrase]) => phrase.test(type))?.[1] ??
    KINDS.find(([, known]) => words.some((word) => known.has(word)))?.[0] ??
    "other"
  );
}

export const isGenericName = (name: string): boolean => /^(this|main|default|primary|current)$/.test(name);

/** What a resource is called where there is room for one word. */
export function tellingName(type: string, name: string): string {
  return isGenericName(name) || name.length < 4 ? shortType(type) : name;
}

/** A type without its module and its cloud. */
export function shortType(caption: string): string {
  const type = caption.replace(/^(.* › )?(data\.)?/, "");
  return /^(terraform|null|random|time|tls|local|archive)_/.test(type) ? type : type.replace(/^[^_]+_/, "");
}

export function kindTitle(kind: string): string {
  return kind === "secrets" ? "Keys and settings" : kind.charAt(0).toUpperCase() + kind.slice(1);
}
