CREATE TABLE `boards` (
	`key` integer PRIMARY KEY NOT NULL,
	`metric` text NOT NULL,
	`target` text NOT NULL,
	`level` text NOT NULL,
	`context` text NOT NULL,
	`output` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `boards_identity` ON `boards` (`metric`,`target`,`level`,`context`,`output`);--> statement-breakpoint
CREATE TABLE `curves` (
	`key` integer PRIMARY KEY NOT NULL,
	`setup_key` integer NOT NULL,
	`axis` text NOT NULL,
	`length` integer NOT NULL,
	`suffix` text NOT NULL,
	`conditions` text NOT NULL,
	`points` text
);
--> statement-breakpoint
CREATE INDEX `curves_setup` ON `curves` (`setup_key`,`axis`);--> statement-breakpoint
CREATE TABLE `custom_hardware` (
	`name` text PRIMARY KEY NOT NULL,
	`memory_gb` real,
	`bandwidth_gbs` real
);
--> statement-breakpoint
CREATE TABLE `files` (
	`id` text PRIMARY KEY NOT NULL,
	`upload_id` text NOT NULL,
	`name` text NOT NULL,
	`size` integer NOT NULL,
	`hints` text NOT NULL,
	`corrections` text NOT NULL,
	`mapping` text,
	FOREIGN KEY (`upload_id`) REFERENCES `uploads`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `files_upload` ON `files` (`upload_id`);--> statement-breakpoint
CREATE TABLE `generation` (
	`id` integer PRIMARY KEY NOT NULL,
	`count` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `host_edits` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text,
	`hardware` text,
	`device_count` integer,
	`price` text
);
--> statement-breakpoint
CREATE TABLE `host_names` (
	`name` text PRIMARY KEY NOT NULL,
	`host_id` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `mappings` (
	`shape` text NOT NULL,
	`owner` text NOT NULL,
	`mapping` text NOT NULL,
	`updated_at` text NOT NULL,
	PRIMARY KEY(`shape`, `owner`)
);
--> statement-breakpoint
CREATE TABLE `measurements` (
	`key` integer PRIMARY KEY NOT NULL,
	`point_key` integer NOT NULL,
	`metric` text NOT NULL,
	`value` real NOT NULL,
	`value_is` text NOT NULL,
	`unit` text NOT NULL,
	`stats` text,
	`basis` text,
	`target` text,
	`note` text,
	`source_at` text NOT NULL,
	`source_key` text NOT NULL,
	`source_written` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `measurements_point` ON `measurements` (`point_key`);--> statement-breakpoint
CREATE TABLE `merges` (
	`kind` text NOT NULL,
	`from_id` text NOT NULL,
	`from_label` text NOT NULL,
	`into_id` text NOT NULL,
	`into_name` text,
	PRIMARY KEY(`kind`, `from_id`)
);
--> statement-breakpoint
CREATE TABLE `model_edits` (
	`id` text PRIMARY KEY NOT NULL,
	`params_b` real,
	`active_params_b` real
);
--> statement-breakpoint
CREATE TABLE `originals` (
	`file_id` text PRIMARY KEY NOT NULL,
	`gzip` blob NOT NULL,
	FOREIGN KEY (`file_id`) REFERENCES `files`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `points` (
	`key` integer PRIMARY KEY NOT NULL,
	`run_key` integer NOT NULL,
	`concurrency` integer,
	`concurrency_assumed` integer NOT NULL,
	`input_tokens` integer,
	`output_tokens` integer,
	`depth_tokens` integer NOT NULL,
	`cached_tokens` integer,
	`request_rate` real,
	`phase` text NOT NULL,
	`completed` integer,
	`failed` integer
);
--> statement-breakpoint
CREATE INDEX `points_run` ON `points` (`run_key`);--> statement-breakpoint
CREATE TABLE `readings` (
	`file_id` text PRIMARY KEY NOT NULL,
	`formats` text NOT NULL,
	`runs` integer NOT NULL,
	`measurements` integer NOT NULL,
	`shape` text,
	`warnings` text NOT NULL,
	`questions` text NOT NULL,
	`unread` text NOT NULL,
	`mapping` text,
	`fields` text NOT NULL,
	FOREIGN KEY (`file_id`) REFERENCES `files`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `redirects` (
	`kind` text NOT NULL,
	`from_id` text NOT NULL,
	`to_id` text NOT NULL,
	PRIMARY KEY(`kind`, `from_id`)
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`key` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`file_id` text NOT NULL,
	`upload_id` text NOT NULL,
	`setup_key` integer NOT NULL,
	`at` text NOT NULL,
	`engine_version` text,
	`date` text,
	`day` text NOT NULL,
	`status` text NOT NULL,
	`reason` text,
	`notes` text,
	`model_name` text,
	`hardware` text,
	`device_count` integer,
	`params_b` real,
	`active_params_b` real,
	`weights_bytes` real,
	`warnings` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_file` ON `runs` (`file_id`);--> statement-breakpoint
CREATE INDEX `runs_setup` ON `runs` (`setup_key`);--> statement-breakpoint
CREATE INDEX `runs_failed` ON `runs` (`day`) WHERE "runs"."status" = 'failed';--> statement-breakpoint
CREATE TABLE `setups` (
	`key` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`model_id` text,
	`quant` text,
	`host_id` text NOT NULL,
	`host_name` text,
	`engine` text,
	`settings` text NOT NULL,
	`example` integer NOT NULL,
	`model_name` text,
	`hardware` text,
	`device_count` integer,
	`params_b` real,
	`active_params_b` real,
	`weights_bytes` real,
	`uploads` text DEFAULT '[]' NOT NULL,
	`latest_day` text DEFAULT '' NOT NULL,
	`concurrency_points` integer DEFAULT 0 NOT NULL,
	`rate_points` integer DEFAULT 0 NOT NULL,
	`context_points` integer DEFAULT 0 NOT NULL,
	`history_points` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `setups_id_unique` ON `setups` (`id`);--> statement-breakpoint
CREATE TABLE `snapshots` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`version` integer NOT NULL,
	`view` text NOT NULL,
	`path` text NOT NULL,
	`data` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `standings` (
	`key` integer PRIMARY KEY NOT NULL,
	`board_key` integer NOT NULL,
	`setup_key` integer NOT NULL,
	`value` real NOT NULL,
	`day` integer NOT NULL,
	`ranked` integer NOT NULL,
	`home` integer NOT NULL,
	`figure` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `standings_board` ON `standings` (`board_key`,`setup_key`,`value`,`day`,`ranked`,`home`);--> statement-breakpoint
CREATE INDEX `standings_setup` ON `standings` (`setup_key`);--> statement-breakpoint
CREATE INDEX `standings_home` ON `standings` (`board_key`,`setup_key`) WHERE "standings"."home" = 1;--> statement-breakpoint
CREATE TABLE `tokens` (
	`name` text PRIMARY KEY NOT NULL,
	`hash` text NOT NULL,
	`admin` integer NOT NULL,
	`created_at` text NOT NULL,
	`revoked_at` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `tokens_hash_unique` ON `tokens` (`hash`);--> statement-breakpoint
CREATE TABLE `uploads` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`uploader` text NOT NULL,
	`example` integer NOT NULL,
	`withdrawn` integer DEFAULT false NOT NULL
);
