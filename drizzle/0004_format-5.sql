CREATE TABLE `__new_mappings` (
	`id` text PRIMARY KEY NOT NULL,
	`shape` text NOT NULL,
	`owner` text NOT NULL,
	`shared` integer NOT NULL,
	`mapping` text NOT NULL,
	`updated_at` text NOT NULL
);
--> statement-breakpoint
-- Until now a mapping held for everyone, so those that are stored stay shared.
INSERT INTO `__new_mappings`("id", "shape", "owner", "shared", "mapping", "updated_at")
SELECT lower(hex(randomblob(6))), "shape", "owner", true, "mapping", "updated_at" FROM `mappings`;--> statement-breakpoint
DROP TABLE `mappings`;--> statement-breakpoint
ALTER TABLE `__new_mappings` RENAME TO `mappings`;--> statement-breakpoint
CREATE INDEX `mappings_shape` ON `mappings` (`shape`);--> statement-breakpoint
ALTER TABLE `files` ADD `offered` text DEFAULT '[]' NOT NULL;